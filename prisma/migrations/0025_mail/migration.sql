-- AlterTable
ALTER TABLE "Notification" ADD COLUMN     "mailedAt" TIMESTAMPTZ;

-- AlterTable
ALTER TABLE "User" ADD COLUMN     "mailAddress" TEXT,
ADD COLUMN     "mailPace" TEXT NOT NULL DEFAULT 'off',
ADD COLUMN     "mailSince" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,
ADD COLUMN     "mailedDay" TEXT,
ADD COLUMN     "timeZone" TEXT NOT NULL DEFAULT 'UTC';

-- CreateTable
CREATE TABLE "Mailbox" (
    "id" TEXT NOT NULL,
    "purpose" TEXT NOT NULL,
    "holderId" TEXT NOT NULL,
    "teamId" TEXT,
    "address" TEXT NOT NULL,
    "isCurrent" BOOLEAN NOT NULL DEFAULT true,
    "askedById" TEXT NOT NULL,
    "askedAt" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "greetedAt" TIMESTAMPTZ,
    "confirmedAt" TIMESTAMPTZ,
    "stoppedAt" TIMESTAMPTZ,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "problem" TEXT,
    "retryAt" TIMESTAMPTZ,

    CONSTRAINT "Mailbox_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Mailbox_holderId_idx" ON "Mailbox"("holderId");

-- CreateIndex
CREATE UNIQUE INDEX "Mailbox_current" ON "Mailbox"("holderId") WHERE ("isCurrent");

-- A person's mailbox has no team, so no team sees it.
ALTER TABLE "Mailbox" ENABLE ROW LEVEL SECURITY;
CREATE POLICY own_team ON "Mailbox" TO pilotage_team USING ("teamId" = (SELECT current_setting('app.team', true)));
GRANT SELECT, INSERT, UPDATE ON "Mailbox" TO pilotage_team;
GRANT SELECT ("mailPace", "mailAddress") ON "User" TO pilotage_team;
