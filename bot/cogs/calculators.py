"""/calc: tie-break calculators that need no league."""
