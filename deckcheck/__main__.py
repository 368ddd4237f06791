from deckcheck.cli.main import main

main()
