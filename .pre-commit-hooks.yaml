- id: assay
  name: assay
  description: Refuses a commit that adds a finding.
  entry: packaging/ci/pre-commit
  language: script
  pass_filenames: false
  # A commit that only deletes files can break an include or a link.
  always_run: true
