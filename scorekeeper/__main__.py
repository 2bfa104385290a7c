from scorekeeper.hosts.cli import main

raise SystemExit(main())
