"""How a bot chooses its moves by rules of thumb."""
