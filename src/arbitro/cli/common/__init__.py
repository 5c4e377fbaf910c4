"""What every command shares: options, printing, answers and prompts."""
