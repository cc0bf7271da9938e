qek_tests(history qek::history qek::client)
