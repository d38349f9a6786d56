ALTER TABLE "Cluster" ADD COLUMN "context" TEXT;
