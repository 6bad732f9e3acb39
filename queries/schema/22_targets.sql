-- The libraries and programs that CMake or Bazel builds from C-family code, under any condition.
FACTS build_target OF revision VIEW build_targets (
  name TEXT NOT NULL, -- CMake's name, or Bazel's label with the folder from the root of the tree.
  kind TEXT, -- library or program, or test for a test rule of Bazel; NULL if its rule does not tell.
  system TEXT NOT NULL, -- cmake or bazel.
  path = file.path, -- The declaring file; for a wrapper, the one that calls it.
  line INTEGER NOT NULL, -- Of the declaration.
  file REFERENCES file NOT NULL AS file_id, -- The declaring file.
);

-- The C-family files of each target, as far as its lists could be computed.
FACTS target_source OF revision VIEW target_sources (
  target = owner.name, -- As in `build_targets`.
  path = file.path, -- A source or a header.
  file REFERENCES file NOT NULL AS file_id, -- That file.
  owner REFERENCES build_target NOT NULL,
);

-- What each target links directly, as far as its lists could be computed.
FACTS target_link OF revision VIEW target_links (
  target = owner.name, -- As in `build_targets`.
  link TEXT NOT NULL, -- Another target of the project, or a library from outside it.
  package TEXT, -- For one from outside, its repository, namespace or name; compare `dependencies.declared_name`.
  owner REFERENCES build_target NOT NULL,
);
