"""What adds up across seasons: each league's `summary`, teams' `lineage`, a rated `series`, its `tables`."""
