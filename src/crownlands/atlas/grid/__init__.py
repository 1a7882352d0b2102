"""The hexagonal grid on which land is generated, laid out and edited."""
