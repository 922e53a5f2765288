from playground.hosts.app import main

main()
