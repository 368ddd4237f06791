"""Files, forms, mails and chats as plain entries. Nothing here knows a card."""
