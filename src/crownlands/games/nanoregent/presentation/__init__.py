"""What the browser, the terminal and paper all show of NanoRegent. It draws nothing itself."""
