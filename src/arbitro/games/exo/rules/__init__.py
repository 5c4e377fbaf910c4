"""The rules that several actions and questions share."""
