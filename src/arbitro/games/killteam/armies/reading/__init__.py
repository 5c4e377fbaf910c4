"""What the text of an ability means: from prose to clauses, and from clauses to the data that the rules obey."""
