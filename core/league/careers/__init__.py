"""What adds up across seasons: each league's `digest`, teams' `lineage`, a rated `series`, its `tables`."""
