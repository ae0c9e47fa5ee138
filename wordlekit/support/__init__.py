"""What every layer needs: errors, files, progress, and wording for messages."""
