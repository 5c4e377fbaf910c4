"""What users give us: forms, fields, names, documents and files."""
