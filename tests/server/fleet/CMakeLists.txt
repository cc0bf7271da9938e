qek_tests(fleet qek::fleet)
