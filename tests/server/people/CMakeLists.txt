qek_tests(people qek::people qek::database)
