*** Settings ***
Documentation    Opens the session that the environment describes. See ../suites.ts.
Library          AppiumLibrary

*** Keywords ***
Open Session
    ${capabilities}=    Evaluate    json.loads(os.environ["APPIUM_CAPABILITIES"])
    Open Application    %{APPIUM_URL}    &{capabilities}
    IF    os.environ["START_PAGE"]    Go To Url    %{START_PAGE}
    IF    os.environ["START_SOURCE"]    Execute Script    mobile: showSource    source=%{START_SOURCE}
