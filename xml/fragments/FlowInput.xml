      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <InputArrayDomain name="vectors" attribute_type="any-except-field" number_of_components="2,3"/>
        <InputArrayDomain name="arrays" attribute_type="any-except-field" optional="1"/>
        <Documentation>The flow: a mesh, or a composite of meshes, with a velocity array.</Documentation>
      </InputProperty>
      <StringVectorProperty name="Vectors" command="SetInputArrayToProcess" number_of_elements="5"
                            element_types="0 0 0 0 2" default_values="0;0;0;0;"
                            default_values_delimiter=";" animateable="0">
        <KineflowVelocityDomain name="array_list" attribute_type="Vectors" input_domain_name="vectors">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </KineflowVelocityDomain>
        <Documentation>The velocity, as point or cell data with two or three components. It defaults to
          the array whose name looks most like a velocity, and to point data before cell data, since
          that holds the boundary conditions.</Documentation>
      </StringVectorProperty>
