<!-- For WinSW: put its executable beside this file as loadgate-service.exe. -->
<service>
  <id>loadgate</id>
  <name>Loadgate</name>
  <description>Keeps bad file deliveries out of warehouse tables.</description>
  <executable>java</executable>
  <arguments>-Djava.library.path="%BASE%\.." -jar "%BASE%\..\loadgate.jar" serve --config "C:\ProgramData\Loadgate\loadgate.yml"</arguments>
  <stoptimeout>60 sec</stoptimeout>
  <onfailure action="restart" delay="10 sec"/>
  <log mode="roll"/>
</service>
