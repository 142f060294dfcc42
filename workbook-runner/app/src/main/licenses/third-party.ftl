<#-- For license-maven-plugin. One line for each library, which starts with its artifact id. -->
Libraries that are bundled, with the licences that their makers declare.
The licence and notice texts that a jar holds are copied to the folder of its name, beside this file.

<#list dependencyMap as entry>
<#assign library = entry.getKey()/>
${library.artifactId}: ${library.groupId}:${library.artifactId}:${library.version}<#if library.url??> (${library.url})</#if>. Licence: <#list library.licenses as licence>${(licence.name!"")?replace("\\s+", " ", "r")}<#if licence.url??> (${licence.url})</#if><#sep>; <#else>unknown</#list>
</#list>
