DROP INDEX "staff_records_post_id_index";--> statement-breakpoint
DROP INDEX "staff_records_rank_id_index";--> statement-breakpoint
DROP INDEX "staff_records_entity_id_index";--> statement-breakpoint
CREATE INDEX "contracts_signed_terms" ON "contracts" USING btree ("user_id","start_date","last_day") WHERE "contracts"."kind" in ('labour', 'internship') and "contracts"."state" = 'done';--> statement-breakpoint
CREATE INDEX "staff_records_post_id_user_id_index" ON "staff_records" USING btree ("post_id","user_id");--> statement-breakpoint
CREATE INDEX "staff_records_rank_id_user_id_index" ON "staff_records" USING btree ("rank_id","user_id");--> statement-breakpoint
CREATE INDEX "staff_records_entity_id_user_id_index" ON "staff_records" USING btree ("entity_id","user_id");--> statement-breakpoint
CREATE INDEX "staff_records_terms" ON "staff_records" USING btree ("user_id","employment_type","hire_date","leave_date");--> statement-breakpoint
CREATE INDEX "staff_records_employment_type_index" ON "staff_records" USING btree ("employment_type");--> statement-breakpoint
CREATE INDEX "staff_records_leavers" ON "staff_records" USING btree ("leave_date","user_id") WHERE "staff_records"."leave_date" is not null;--> statement-breakpoint
CREATE INDEX "users_absent" ON "users" USING btree ("id") WHERE "users"."status" <> 'active' or "users"."access_ends_at" is not null;