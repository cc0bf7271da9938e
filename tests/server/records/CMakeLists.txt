qek_tests(records qek::records qek::fleet)
