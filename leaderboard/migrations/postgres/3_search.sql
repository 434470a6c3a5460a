-- The name without case or accents. The server fills it in for the players who are here already.
ALTER TABLE players ADD COLUMN search_key TEXT;
