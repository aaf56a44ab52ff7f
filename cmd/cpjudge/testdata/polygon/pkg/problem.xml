<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem>
  <names><name language="english" value="Sum"/></names>
  <judging input-file="sum.in" output-file="sum.out">
    <testset name="tests">
      <time-limit>1500</time-limit>
      <memory-limit>67108864</memory-limit>
      <test-count>2</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests><test method="manual"/><test cmd="gen 10 20" method="generated"/></tests>
    </testset>
  </judging>
  <files><executables><executable><source path="files/gen.sh"/></executable></executables></files>
  <assets>
    <checker type="testlib"><source path="files/check.sh"/><binary path="check.exe"/></checker>
    <solutions>
      <solution tag="main"><source path="solutions/main.sh"/></solution>
      <solution tag="wrong-answer"><source path="solutions/stdout.sh"/></solution>
      <solution tag="do-not-run"><source path="solutions/missing.sh"/></solution>
    </solutions>
  </assets>
</problem>
