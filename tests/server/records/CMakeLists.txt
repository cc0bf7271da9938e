qek_tests(records qek::records qek::database)
