"""Sites that test which pages are listed: one for each habit, in a file for each kind of habit."""
