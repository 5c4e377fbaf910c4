"""The questions: each is a rule on a state made for the purpose."""
