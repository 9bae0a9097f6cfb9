from dealpool_cli.main import main

main()
