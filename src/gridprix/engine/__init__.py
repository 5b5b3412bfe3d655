"""What is done with a puzzle of any genre. Nothing here names one."""
