"""What a game is made of: characters, moves and questions. No rule is carried out here."""
