-- CreateTable
CREATE TABLE "Destination" (
    "id" TEXT NOT NULL,
    "teamId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "secret" TEXT,
    "events" TEXT[],
    "told" JSONB NOT NULL,
    "pausedBecause" TEXT,
    "restsUntil" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "revision" INTEGER NOT NULL DEFAULT 1,
    "createdById" TEXT NOT NULL,
    "createdAt" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Destination_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Delivery" (
    "id" TEXT NOT NULL,
    "teamId" TEXT NOT NULL,
    "destinationId" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "message" JSONB NOT NULL,
    "keys" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "state" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "answer" TEXT,
    "nextAt" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "createdAt" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Delivery_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE UNIQUE INDEX "Destination_teamId_id_key" ON "Destination"("teamId", "id");

-- CreateIndex
CREATE INDEX "Delivery_teamId_destinationId_idx" ON "Delivery"("teamId", "destinationId");

-- AddForeignKey
ALTER TABLE "Destination" ADD CONSTRAINT "Destination_teamId_createdById_fkey" FOREIGN KEY ("teamId", "createdById") REFERENCES "Member"("teamId", "userId") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Delivery" ADD CONSTRAINT "Delivery_teamId_destinationId_fkey" FOREIGN KEY ("teamId", "destinationId") REFERENCES "Destination"("teamId", "id") ON DELETE CASCADE ON UPDATE CASCADE;


ALTER TABLE "Destination" ENABLE ROW LEVEL SECURITY;
CREATE POLICY own_team ON "Destination" TO pilotage_team USING ("teamId" = (SELECT current_setting('app.team', true)));
ALTER TABLE "Delivery" ENABLE ROW LEVEL SECURITY;
CREATE POLICY own_team ON "Delivery" TO pilotage_team USING ("teamId" = (SELECT current_setting('app.team', true)));
GRANT SELECT, INSERT, UPDATE, DELETE ON "Destination", "Delivery" TO pilotage_team;
