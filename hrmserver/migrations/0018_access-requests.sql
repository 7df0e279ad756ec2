CREATE TABLE "access_grants" (
	"id" integer PRIMARY KEY NOT NULL,
	"user_id" integer NOT NULL,
	"kind" text NOT NULL,
	"target_id" integer NOT NULL,
	"name" jsonb NOT NULL,
	"reason" text NOT NULL,
	"last_day" date NOT NULL,
	"state" text NOT NULL,
	"is_taken_back" boolean DEFAULT true NOT NULL
);
--> statement-breakpoint
ALTER TABLE "systems" ADD COLUMN "is_restricted" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "access_grants" ADD CONSTRAINT "access_grants_id_approval_requests_id_fk" FOREIGN KEY ("id") REFERENCES "public"."approval_requests"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "access_grants" ADD CONSTRAINT "access_grants_user_id_users_id_fk" FOREIGN KEY ("user_id") REFERENCES "public"."users"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "access_grants_user_id_index" ON "access_grants" USING btree ("user_id");--> statement-breakpoint
CREATE INDEX "access_grants_state_last_day_index" ON "access_grants" USING btree ("state","last_day");