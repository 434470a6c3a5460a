-- How often a run has been set aside because no release at hand plays it as it was recorded. It then
-- stays in the queue, with a lease that nobody holds, and its reason says what it waits for.
ALTER TABLE queue ADD COLUMN waits BIGINT NOT NULL DEFAULT 0;
