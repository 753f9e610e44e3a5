"""What is said at a table, and mutes, reports and silences."""
