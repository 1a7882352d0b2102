"""What every game shares: records, rulesets, maps, dice and the Match. No I/O happens here."""
