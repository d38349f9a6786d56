-- An owner's link becomes one kind of secret link. The table keeps its policy and its grants.
ALTER TABLE "OwnerLink" RENAME TO "SecretLink";
ALTER TABLE "SecretLink" RENAME COLUMN "owner" TO "name";
ALTER TABLE "SecretLink" RENAME CONSTRAINT "OwnerLink_pkey" TO "SecretLink_pkey";
ALTER TABLE "SecretLink" RENAME CONSTRAINT "OwnerLink_teamId_createdById_fkey" TO "SecretLink_teamId_createdById_fkey";
ALTER INDEX "OwnerLink_tokenHash_key" RENAME TO "SecretLink_tokenHash_key";
ALTER INDEX "OwnerLink_teamId_idx" RENAME TO "SecretLink_teamId_idx";
ALTER TABLE "SecretLink" ADD COLUMN "kind" TEXT NOT NULL DEFAULT 'owner', ALTER COLUMN "expiresAt" DROP NOT NULL;
ALTER TABLE "SecretLink" ALTER COLUMN "kind" DROP DEFAULT;
