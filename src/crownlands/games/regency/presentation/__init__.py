"""What the browser, the terminal and paper all show of Regency. It draws nothing itself."""
