-- AlterTable
ALTER TABLE "Snapshot" ADD COLUMN     "isPush" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "repeats" TEXT;

-- CreateTable
CREATE TABLE "Sender" (
    "teamId" TEXT NOT NULL,
    "clusterId" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "runs" TIMESTAMPTZ[],
    "lastPushAt" TIMESTAMPTZ NOT NULL,
    "everyMinutes" INTEGER,
    "quietAt" TIMESTAMPTZ,

    CONSTRAINT "Sender_pkey" PRIMARY KEY ("teamId","clusterId","key")
);

-- AddForeignKey
ALTER TABLE "Sender" ADD CONSTRAINT "Sender_teamId_clusterId_fkey" FOREIGN KEY ("teamId", "clusterId") REFERENCES "Cluster"("teamId", "id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "Sender" ENABLE ROW LEVEL SECURITY;
CREATE POLICY own_team ON "Sender" TO pilotage_team USING ("teamId" = (SELECT current_setting('app.team', true)));
GRANT SELECT, INSERT, UPDATE, DELETE ON "Sender" TO pilotage_team;
