ALTER TABLE "approval_requests" ADD COLUMN "labels" jsonb DEFAULT '{}'::jsonb NOT NULL;--> statement-breakpoint
ALTER TABLE "approval_requests" ADD COLUMN "summary_en" text DEFAULT '' NOT NULL;