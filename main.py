from scorekeeper.hosts.launch import launch

if __name__ == "__main__":
    raise SystemExit(launch())
