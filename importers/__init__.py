"""Other tools' files in, commands out."""
