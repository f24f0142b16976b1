"""Sites with nights, one for each habit. An edit must move its page's date, and nothing else may move any."""
