qek_tests(host qek::host qek::client qek::names)
