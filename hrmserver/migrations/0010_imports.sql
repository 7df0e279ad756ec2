CREATE TABLE "ldap_accounts" (
	"user_id" integer PRIMARY KEY NOT NULL,
	"entry_id" text NOT NULL,
	"is_disabled_by_sync" boolean DEFAULT false NOT NULL
);
--> statement-breakpoint
CREATE TABLE "ldap_directory" (
	"id" integer PRIMARY KEY NOT NULL,
	"settings" jsonb NOT NULL,
	"password" text NOT NULL,
	"last_sync_at" timestamp (3) with time zone
);
--> statement-breakpoint
CREATE TABLE "import_runs" (
	"user_id" integer NOT NULL,
	"key" text NOT NULL,
	"stage" text DEFAULT 'reading' NOT NULL,
	"done" integer DEFAULT 0 NOT NULL,
	"total" integer DEFAULT 0 NOT NULL,
	"is_cancelled" boolean DEFAULT false NOT NULL,
	"started_at" timestamp (3) with time zone NOT NULL,
	CONSTRAINT "import_runs_user_id_key_pk" PRIMARY KEY("user_id","key")
);
--> statement-breakpoint
ALTER TABLE "ldap_accounts" ADD CONSTRAINT "ldap_accounts_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE no action ON UPDATE no action;