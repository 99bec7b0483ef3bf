"""Files in and out: importing, exporting, and the calculators that need no league."""
