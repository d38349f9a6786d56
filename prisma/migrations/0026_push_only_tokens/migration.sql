ALTER TABLE "ApiToken" RENAME COLUMN "readOnly" TO "access";
ALTER TABLE "ApiToken" ALTER COLUMN "access" TYPE TEXT USING CASE WHEN "access" THEN 'read-only' ELSE 'read-write' END;

ALTER TABLE "Inventory" ADD COLUMN "uid" TEXT;
UPDATE "Inventory" SET "uid" = "facts"->>'uid';
