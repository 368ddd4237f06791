"""An event: from the entries as they arrive (`intake`), to each player's verdict (`players`), to files (`writing`)."""
