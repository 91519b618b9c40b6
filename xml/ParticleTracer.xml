<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <KineflowTracerProxy name="KineflowParticleTracer" class="vtkKineflowParticleTracer"
                         label="Kineflow Particle Tracer"
                         executive="vtkCompositeDataPipeline">
      <Documentation short_help="Trace particles through a flow that changes in time."
                     long_help="Trace particles through a steady or unsteady flow, on the CPU or a GPU.">
        Releases particles from the points of the seed source and carries them with the velocity.
        The first output has the living particles at the present time, or their lines or surface. The
        second has every particle that has ended, with the place, time and reason. The third has the
        cells that they crossed, if Count Visits is on.
      </Documentation>
      <OutputPort index="0" name="Particles"/>
      <OutputPort index="1" name="Ended Particles"/>
      <OutputPort index="2" name="Visited Cells"/>

@FlowInput@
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

      <IntVectorProperty name="TraceType" command="SetTraceType" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Particles"/>
          <Entry value="1" text="Pathlines"/>
          <Entry value="2" text="Streaklines"/>
          <Entry value="3" text="Timelines"/>
          <Entry value="4" text="Streamlines"/>
          <Entry value="5" text="Streak Surface"/>
        </EnumerationDomain>
        <Documentation>What the first output shows. Pathlines are the particles' tracks. Streaklines join
          the particles from one seed, timelines those of one release, and a streak surface both; the last
          two need a curve of seeds. Streamlines follow the field as it is at the present time.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="TailDuration" command="SetTailDuration" number_of_elements="1"
                            default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="TraceType" value="1"/>
        </Hints>
        <Documentation>Shows only this much of the most recent time of each pathline. 0 shows all of it.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="MaximumLength" command="SetMaximumLength" number_of_elements="1"
                            default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="TraceType" value="4"/>
        </Hints>
        <Documentation>Streamlines end at this length in each direction. 0 takes twice the domain's diagonal.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="Spacing" command="SetSpacing" number_of_elements="1"
                            default_values="0.005">
        <DoubleRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="TraceType" values="2 3 5"/>
        </Hints>
        <Documentation>Neighbours that drift further apart than this share of the domain's diagonal, or
          bend beyond Line Tolerance, get a particle between them. 0 joins only the released ones.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="LineTolerance" command="SetLineTolerance" number_of_elements="1"
                            default_values="1e-4">
        <DoubleRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="TraceType" value="0" inverse="1"/>
        </Hints>
        <Documentation>How far lines and surfaces may stray between their vertices, as a share of the
          domain's diagonal.</Documentation>
      </DoubleVectorProperty>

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

      <IntVectorProperty name="Direction" command="SetDirection" number_of_elements="1" default_values="0">
        <EnumerationDomain name="enum">
          <Entry value="0" text="Forward"/>
          <Entry value="1" text="Backward"/>
          <Entry value="2" text="Both"/>
        </EnumerationDomain>
        <Documentation>Backward shows where the fluid at the seeds came from: particles start at the
          last time, and have travelled furthest at the first. Both is for streamlines.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="UseStartTime" command="SetUseStartTime" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="TraceType" value="4" inverse="1"/>
        </Hints>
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
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="TraceType" value="4" inverse="1"/>
        </Hints>
        <Documentation>The time between releases from the seeds. 0 releases particles and pathlines once,
          and chooses for the other trace types.</Documentation>
      </DoubleVectorProperty>
      <DoubleVectorProperty name="MaximumAge" command="SetMaximumAge" number_of_elements="1"
                            default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Documentation>Particles end at this age. 0 sets no limit.</Documentation>
      </DoubleVectorProperty>
      <IntVectorProperty name="MaximumParticles" command="SetMaximumParticles" number_of_elements="1"
                         default_values="0">
        <IntRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="TraceType" value="4" inverse="1"/>
        </Hints>
        <Documentation>The most particles alive at once. The oldest end to make room for a release.
          0 sets no limit.</Documentation>
      </IntVectorProperty>
      <DoubleVectorProperty name="SteadyDuration" command="SetSteadyDuration" number_of_elements="1"
                            default_values="0">
        <DoubleRangeDomain name="range" min="0"/>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="TraceType" value="4" inverse="1"/>
        </Hints>
        <Documentation>The length of the timeline that steady data gets. 0 chooses one in which
          particles at the mean speed cross the domain about twice.</Documentation>
      </DoubleVectorProperty>
      <PropertyGroup label="Release">
        <Property name="Direction"/>
        <Property name="UseStartTime"/>
        <Property name="StartTime"/>
        <Property name="ReleaseInterval"/>
        <Property name="MaximumAge"/>
        <Property name="MaximumParticles"/>
        <Property name="SteadyDuration"/>
      </PropertyGroup>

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
        <Documentation>Input arrays to take at each particle or vertex. The velocity is
          always taken. Integer arrays give the nearest value and are never blended.</Documentation>
      </StringVectorProperty>
      <StringVectorProperty name="IntegratedArrays" command="AddIntegratedArray"
                            clean_command="ClearIntegratedArrays" repeat_command="1"
                            number_of_elements_per_command="1" number_of_elements="0">
        <ArrayListDomain name="array_list" input_domain_name="arrays">
          <RequiredProperties>
            <Property name="Input" function="Input"/>
          </RequiredProperties>
        </ArrayListDomain>
        <Hints>
          <NoDefault/>
        </Hints>
        <Documentation>Input arrays to sample, and to give their time integral and their maximum along
          each path. Vectors count by their length.</Documentation>
      </StringVectorProperty>
      <IntVectorProperty name="ComputeSpeed" command="SetComputeSpeed" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>Adds the array Speed.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="ComputeVorticity" command="SetComputeVorticity" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>Adds the array Vorticity, the curl of the velocity.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="ComputeShear" command="SetComputeShear" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>Adds ShearRate, with its time integral and its maximum along each path. Times the
          viscosity, these are the shear stress, the exposure to it, and its peak.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="ComputePathLength" command="SetComputePathLength" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>Adds the array PathLength, the distance travelled.</Documentation>
      </IntVectorProperty>
      <IntVectorProperty name="ComputeResidenceTime" command="SetComputeResidenceTime" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>Adds the array ResidenceTime, the time spent in the region.</Documentation>
      </IntVectorProperty>
      <ProxyProperty name="Region" command="SetRegion">
        <ProxyListDomain name="proxy_list">
          <Proxy group="kineflow_regions" name="KineflowWholeDomain"/>
          <Proxy group="kineflow_regions" name="KineflowSphereRegion"/>
          <Proxy group="kineflow_regions" name="KineflowBoxRegion"/>
        </ProxyListDomain>
        <Hints>
          <PropertyWidgetDecorator type="GenericDecorator" mode="visibility" property="ComputeResidenceTime" value="1"/>
        </Hints>
        <Documentation>Where residence time counts.</Documentation>
      </ProxyProperty>
      <IntVectorProperty name="CountVisits" command="SetCountVisits" number_of_elements="1"
                         default_values="0">
        <BooleanDomain name="bool"/>
        <Documentation>Fills the third output with the input's cells that particles have crossed, and how
          often.</Documentation>
      </IntVectorProperty>
      <PropertyGroup label="Along the Path">
        <Property name="SampledArrays"/>
        <Property name="IntegratedArrays"/>
        <Property name="ComputeSpeed"/>
        <Property name="ComputeVorticity"/>
        <Property name="ComputeShear"/>
        <Property name="ComputePathLength"/>
        <Property name="ComputeResidenceTime"/>
        <Property name="Region"/>
        <Property name="CountVisits"/>
      </PropertyGroup>

@Integration@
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
        <View type="None" port="2"/>
        <RepresentationType view="RenderView" type="Kineflow Particles" port="0"/>
      </Hints>
    </KineflowTracerProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
