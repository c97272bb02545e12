<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is Spotless's job (mvn spotless:apply); these rules are about size, names and known traps. -->
<module name="Checker">
  <module name="FileLength">
    <property name="max" value="500"/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="RedundantImport"/>
    <module name="UnusedLocalVariable"/>
    <module name="TypeName"/>
    <module name="MethodName"/>
    <module name="MemberName"/>
    <module name="ConstantName"/>
    <module name="ParameterName"/>
    <module name="LocalVariableName"/>
    <module name="PackageName">
      <property name="format" value="^dev\.scanmeter(\.(?!utils?\b)[a-z]+)*$"/>
    </module>
    <module name="NeedBraces"/>
    <module name="OneStatementPerLine"/>
    <module name="OneTopLevelClass"/>
    <module name="MultipleVariableDeclarations"/>
    <module name="ModifierOrder"/>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="StringLiteralEquality"/>
    <module name="MethodLength">
      <property name="max" value="60"/>
    </module>
    <module name="CyclomaticComplexity">
      <property name="max" value="14"/>
      <property name="switchBlockAsSingleDecisionPoint" value="true"/>
    </module>
    <module name="RegexpSinglelineJava">
      <property name="format" value="\.to(Lower|Upper)Case\(\)"/>
      <property name="message" value="Give a locale: Locale.ROOT."/>
    </module>
  </module>
</module>
