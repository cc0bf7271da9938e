qek_tests(client qek::client qek::host qek::mesh)
