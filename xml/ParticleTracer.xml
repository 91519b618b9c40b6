<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="KineflowParticleTracer" class="vtkKineflowParticleTracer"
                 label="Kineflow Particle Tracer">
      <Documentation short_help="Trace particles through a flow that changes in time."
                     long_help="Trace particles through a steady or unsteady flow, on the CPU or a GPU.">
        Releases particles from the points of the seed source and carries them with the velocity.
        The first output has the living particles at the present time. The second has every particle
        that has ended, with the place, time and reason.
      </Documentation>
      <OutputPort index="0" name="Particles"/>
      <OutputPort index="1" name="Ended Particles"/>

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
      <InputProperty name="SeedSource" label="Seed Source" command="SetInputConnection" port_index="1">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkDataSet"/>
        </DataTypeDomain>
        <Hints>
          <Optional/>
        </Hints>
        <Documentation>Particles start from these points, as they are at the start time. Without them,
          they start from the emitter.</Documentation>
      </InputProperty>

      <StringVectorProperty name="Vectors" command="SetInputArrayToProcess" number_of_elements="5"
                            element_types="0 0 0 0 2" default_values="0;0;0;0;"
                            default_values_delimiter=";" animateable="0">
        <KineflowVelocityDomain name="array_list" attribute_type="Vectors" input_domain_name="vectors">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </KineflowVelocityDomain>
        <Documentation>The velocity, as point or cell data.</Documentation>
      </StringVectorProperty>
      <IntVectorProperty name="TraceType" number_of_elements="1" default_values="0"
                         panel_visibility="never">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Particles"/>
        </EnumerationDomain>
        <Documentation>What the first output shows.</Documentation>
      </IntVectorProperty>
      <StringVectorProperty name="SampledArrays" command="AddSampledArray"
                            clean_command="ClearSampledArrays" repeat_command="1"
                            number_of_elements_per_command="1" number_of_elements="0">
        <ArrayListDomain name="array_list" input_domain_name="arrays">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
        </Hints>
        <Documentation>Input arrays to take at each living particle. The velocity is always
          taken. Integer arrays give the nearest value and are never blended.</Documentation>
      </StringVectorProperty>

      <ProxyProperty name="Emitter" command="SetEmitter">
        <ProxyListDomain name="proxy_list">
          <Proxy group="kineflow_emitters" name="KineflowSphereEmitter"/>
          <Proxy group="kineflow_emitters" name="KineflowBoxEmitter"/>
          <Proxy group="kineflow_emitters" name="KineflowLineEmitter"/>
          <Proxy group="kineflow_emitters" name="KineflowPlaneEmitter"/>
          <Proxy group="kineflow_emitters" name="KineflowNoEmitter"/>
        </ProxyListDomain>
        <Documentation>Where particles start if there is no seed source, and where Release Here Now
          adds some.</Documentation>
      </ProxyProperty>
      <DoubleVectorProperty name="Bursts" command="AddBurst" clean_command="ClearBursts" repeat_command="1"
                            number_of_elements_per_command="12" number_of_elements="0"
                            argument_is_array="1" panel_widget="kineflow_bursts">
        <Documentation>Adds the emitter's particles once, at the present time. The other particles are
          not traced again.</Documentation>
      </DoubleVectorProperty>
      <Property name="SuggestEmitter" command="SuggestEmitter" is_internal="1" panel_visibility="never">
        <Documentation>Looks for a place inside the flow.</Documentation>
      </Property>
      <DoubleVectorProperty name="SuggestedEmitter" command="GetSuggestedEmitter" information_only="1"
                            number_of_elements="4" default_values="0 0 0 1">
        <Documentation>The centre and radius of that place.</Documentation>
      </DoubleVectorProperty>
      <PropertyGroup label="Seeds">
        <Property name="Emitter"/>
        <Property name="Bursts"/>
      </PropertyGroup>

      <IntVectorProperty name="Direction" command="SetBackward" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Forward"/>
          <Entry value="1" text="Backward"/>
        </EnumerationDomain>
        <Documentation>Backward shows where the fluid at the seeds came from: particles start at the
          last time, and have travelled furthest at the first.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="UseStartTime" command="SetUseStartTime" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>When off, tracing starts at the first data time, or at the last when it runs
          backward.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="StartTime" command="SetStartTime" number_of_elements="1"
                            default_values="0">
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="UseStartTime" value="1"/>
        </Hints>
        <Documentation>The time of the first release. It may lie between two data times.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="ReleaseInterval" command="SetReleaseInterval" number_of_elements="1"
                            default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>The time between releases from the seeds. 0 releases once.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="MaximumAge" command="SetMaximumAge" number_of_elements="1"
                            default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>Particles end at this age. 0 sets no limit.</Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="MaximumParticles" command="SetMaximumParticles" number_of_elements="1"
                         default_values="0">
        <IntRangeDomain name="range" min="0"/>
        <Documentation>The most particles alive at once. The oldest end to make room for a release.
          0 sets no limit.</Documentation>
      </IntVectorProperty>
      <PropertyGroup label="Release">
        <Property name="Direction"/>
        <Property name="UseStartTime"/>
        <Property name="StartTime"/>
        <Property name="ReleaseInterval"/>
        <Property name="MaximumAge"/>
        <Property name="MaximumParticles"/>
      </PropertyGroup>

      <DoubleVectorProperty name="Period" command="SetPeriod" number_of_elements="1" default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>Repeats the data's first period, of this length. The data may have the closing
          step or not. 0 does not repeat.</Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="NumberOfPeriods" command="SetNumberOfPeriods" number_of_elements="1"
                         default_values="10">
        <IntRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="Period" value="0" inverse="1"/>
        </Hints>
        <Documentation>How many periods to trace for, from the start time. 0 does not repeat.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="SteadyDuration" command="SetSteadyDuration" number_of_elements="1"
                            default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>The length of the timeline that steady data gets. 0 chooses one in which
          particles at the mean speed cross the domain about twice.</Documentation>
      </DoubleVectorProperty>
      <PropertyGroup label="Timeline">
        <Property name="Period"/>
        <Property name="NumberOfPeriods"/>
        <Property name="SteadyDuration"/>
      </PropertyGroup>

      <IntVectorProperty name="Boundaries" command="SetBoundaries" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Automatic"/>
          <Entry value="1" text="Walls"/>
          <Entry value="2" text="Openings"/>
        </EnumerationDomain>
        <Documentation>Particles slide along walls and end at openings. Automatic tells them apart from
          the flow. Walls lets no particle leave. Openings lets particles leave wherever the velocity
          points out.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="WallBoxes" command="AddWallBox" clean_command="ClearWallBoxes"
                            repeat_command="1" number_of_elements_per_command="6" argument_is_array="1"
                            number_of_elements="0" panel_visibility="advanced">
        <Hints>
          <ShowComponentLabels>
            <ComponentLabel component="0" label="X Min"/>
            <ComponentLabel component="1" label="X Max"/>
            <ComponentLabel component="2" label="Y Min"/>
            <ComponentLabel component="3" label="Y Max"/>
            <ComponentLabel component="4" label="Z Min"/>
            <ComponentLabel component="5" label="Z Max"/>
          </ShowComponentLabels>
        </Hints>
        <Documentation>Boundary faces whose centres are in one of these boxes are walls.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="OpeningBoxes" command="AddOpeningBox" clean_command="ClearOpeningBoxes"
                            repeat_command="1" number_of_elements_per_command="6" argument_is_array="1"
                            number_of_elements="0" panel_visibility="advanced">
        <Hints>
          <ShowComponentLabels>
            <ComponentLabel component="0" label="X Min"/>
            <ComponentLabel component="1" label="X Max"/>
            <ComponentLabel component="2" label="Y Min"/>
            <ComponentLabel component="3" label="Y Max"/>
            <ComponentLabel component="4" label="Z Min"/>
            <ComponentLabel component="5" label="Z Max"/>
          </ShowComponentLabels>
        </Hints>
        <Documentation>Boundary faces whose centres are in one of these boxes are openings, unless
          a wall box holds them too.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="PeriodicTranslations" command="SetPeriodicTranslations"
                            number_of_elements="9" argument_is_array="1"
                            default_values="0 0 0 0 0 0 0 0 0" panel_visibility="advanced">
        <Documentation>Up to three vectors, each from a periodic boundary to its partner. A particle
          that leaves through one comes back through the other.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="PeriodicAngle" command="SetPeriodicAngle" number_of_elements="1"
                            default_values="0" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0" max="180"/>
        <Documentation>The angle in degrees between the two sides of a periodic sector. 0 is
          none.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="PeriodicAxis" command="SetPeriodicAxis" number_of_elements="3"
                            default_values="0 0 1" panel_visibility="advanced">
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="PeriodicAngle" value="0" inverse="1"/>
        </Hints>
        <Documentation>The direction of a periodic sector's axis.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="PeriodicCenter" command="SetPeriodicCenter" number_of_elements="3"
                            default_values="0 0 0" panel_visibility="advanced">
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="PeriodicAngle" value="0" inverse="1"/>
        </Hints>
        <Documentation>A point on a periodic sector's axis.</Documentation>
      </DoubleVectorProperty>
      <PropertyGroup label="Boundaries">
        <Property name="Boundaries"/>
        <Property name="WallBoxes"/>
        <Property name="OpeningBoxes"/>
        <Property name="PeriodicTranslations"/>
        <Property name="PeriodicAngle"/>
        <Property name="PeriodicAxis"/>
        <Property name="PeriodicCenter"/>
      </PropertyGroup>

      <IntVectorProperty name="Integrator" command="SetIntegrator" number_of_elements="1" default_values="2">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Euler"/>
          <Entry value="1" text="RK3"/>
          <Entry value="2" text="RK4"/>
          <Entry value="3" text="DOPRI5"/>
        </EnumerationDomain>
        <Documentation>The Runge-Kutta method, of order 1, 3, 4 or 5.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="StepControl" command="SetAdaptive" number_of_elements="1" default_values="1">
        <EnumerationDomain name="enum">
          <Entry value="1" text="Adaptive"/>
          <Entry value="0" text="Fixed"/>
        </EnumerationDomain>
        <Documentation>Adaptive steps keep the tolerance and skip no cell. Fixed steps have the given
          size. Both are cut short at data times.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="Tolerance" command="SetTolerance" number_of_elements="1"
                            default_values="1e-6">
        <DoubleRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="StepControl" value="1"/>
        </Hints>
        <Documentation>The error allowed in one adaptive step, as a share of the domain's
          diagonal.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="StepSize" command="SetStepSize" number_of_elements="1"
                            default_values="0.01">
        <DoubleRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="StepControl" value="0"/>
        </Hints>
        <Documentation>The time that one fixed step covers.</Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="Device" command="SetDevice" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Auto"/>
          <Entry value="1" text="CPU"/>
          <Entry value="2" text="CUDA"/>
        </EnumerationDomain>
        <Documentation>Auto uses a CUDA GPU if there is one with enough memory, and otherwise the CPU.
          The field array Backend names what ran.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="MemoryBudget" command="SetMemoryBudget" number_of_elements="1"
                            default_values="0" panel_visibility="advanced">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>Megabytes for prepared time steps and checkpoints, which make scrubbing and
          looping quick. 0 takes a quarter of the machine's memory.</Documentation>
      </DoubleVectorProperty>
      <PropertyGroup label="Integration">
        <Property name="Integrator"/>
        <Property name="StepControl"/>
        <Property name="Tolerance"/>
        <Property name="StepSize"/>
        <Property name="Device"/>
        <Property name="MemoryBudget"/>
      </PropertyGroup>

      <StringVectorProperty name="Summary" command="GetSummary" information_only="1"
                            number_of_elements="1" default_values="" panel_visibility="default"
                            panel_widget="kineflow_summary">
        <Documentation>What ran, and the particles, step rate and memory of the last frame.</Documentation>
      </StringVectorProperty>
      <DoubleVectorProperty name="TimestepValues" information_only="1" repeatable="1">
        <TimeStepsInformationHelper/>
        <Documentation>The times that an animation shows. Any other time can be asked for too.</Documentation>
      </DoubleVectorProperty>
      <Hints>
        <ShowInMenu category="Kineflow" icon=":/Kineflow/trace.svg"/>
        <InitializationHelper class="vtkSMKineflowEmitterPlacer"/>
        <View type="None" port="1"/>
        <RepresentationType view="RenderView" type="Kineflow Particles" port="0"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
