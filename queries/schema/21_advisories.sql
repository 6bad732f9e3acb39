-- The advisories given with --advisories that affect a dependency, with a row for each alternative.
FACTS vulnerability OF revision UNSHARED VIEW advisory_matches (
  advisory TEXT NOT NULL, -- The record's id, as in CVE-2016-9841.
  aliases TEXT, -- Its other ids, as a JSON array.
  source TEXT NOT NULL, -- OSV or NVD.
  severity TEXT, -- low, medium, high or critical, where the record says.
  summary TEXT, -- The record's, shortened.
  fixed TEXT, -- The first version with the fix, or else the commit that made it.
  matched_by TEXT NOT NULL, -- commit, version (with the repository or package) or cpe.
  dependency_id INTEGER NOT NULL, -- Joins `dependencies`.
);

-- Those matches beside the pins that they affect.
CREATE VIEW vulnerabilities AS SELECT
  d.name, -- The dependency's.
  coalesce(d.version, d.source_commit) AS version, -- Its version or commit.
  m.advisory, -- The record's id.
  m.severity, -- low, medium, high or critical, where the record says.
  m.fixed, -- The first version with the fix, or else the commit that made it.
  m.summary, -- The record's, shortened.
  coalesce(d.pin_path, d.path) AS path, -- The file in which the pin is written.
  coalesce(d.pin_line, d.line) AS line, -- Its line there.
  d.dependency_id -- Joins `dependencies`.
FROM advisory_matches m JOIN dependencies d USING (dependency_id);

-- The files and records given with --advisories that could not be read.
FACTS skipped_advisory OF revision UNSHARED VIEW skipped_advisories (
  name TEXT NOT NULL, -- The file, and the record's number if it holds several.
  reason TEXT NOT NULL, -- What is wrong with it.
);
