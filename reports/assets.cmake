# Adds NAME=FILE entries to ASSAY_RESOURCES for what the HTML report takes from system packages.
