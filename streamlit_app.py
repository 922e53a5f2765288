from wxb.playground.hosts.app import main

main()
