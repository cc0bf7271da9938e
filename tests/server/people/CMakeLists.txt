qek_tests(people qek::people qek::fleet)
